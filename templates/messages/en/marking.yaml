review.other_form: 'This is written in another form than the key but gives nearly the same values, so your instructor will look at it.'
review.many_wrong: 'This follows from your earlier answers, but three or more of those are wrong, so your instructor will look at it.'
review.failed: 'This answer could not be marked automatically, so your instructor will mark it.'
