review.other_form: 'Dette er skrevet på en annen form enn fasiten, men gir nesten de samme verdiene, så læreren din vil se på det.'
review.many_wrong: 'Dette følger av de tidligere svarene dine, men tre eller flere av dem er feil, så læreren din vil se på det.'
review.failed: 'Dette svaret kunne ikke rettes automatisk, så læreren din retter det.'
