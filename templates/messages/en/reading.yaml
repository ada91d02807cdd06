review.words: This answer has words in it, so it could not be marked automatically.
review.two_answers: This looks like more than one answer.
review.range: This looks like a range or a limit, not a single answer.
review.unit: This seems to have a unit that the question does not use.
review.names: This uses a name or function that cannot stand in this answer.
review.other_box: The label on this answer belongs to another box.
review.unequal: The two sides of an equals sign here are not equal.
review.equation: This could not be read as the kind of formula that the question asks for.
review.brackets: The brackets here do not pair up.
review.division_by_zero: This divides by zero.
review.undefined: This has no value as a real number.
review.date: This looks like a date or a time. A spreadsheet may have changed what you typed.
review.spreadsheet_error: This is a spreadsheet's error message. It may have replaced what you typed.
review.too_large: This is too long or too large to work out automatically.
review.unclear: This could not be read with certainty as a number or formula.
review.reader_fault: The program failed to read this answer. That is not your fault.
review.option: 'This does not name the options clearly. Write each one''s letter or name.'
review.vector: 'This could not be read as a vector of the right length. Write its numbers in brackets, with semicolons between them.'
