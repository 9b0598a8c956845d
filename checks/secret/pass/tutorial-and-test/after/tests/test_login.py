PASSWORD = "Harbour#{{}}4471x"
