def height(hour):
    return hour % 12
