decimal_mark: ","
