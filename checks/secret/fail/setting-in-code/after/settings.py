DB_PASS{{}}WORD_PROD = "Harbour#{{}}4471x"
