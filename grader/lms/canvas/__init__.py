"""Canvas Classic Quizzes: a QTI 1.2 package out, the typed answers back."""
