# `text` is Markdown, with $maths$ and << values >> from the student's own variant.
title: Sunshine and ice cream
text: |
  A kiosk noted the hours of sunshine and the boxes of ice cream that it sold on << n >> days.
  Here variances and the covariance divide by $n$.

table:
  x: {label: Hours of sunshine, values: [1, 3, 4, 7, 10]}
  y: {label: Boxes sold, values: [6, 5, 11, 10, 13]}

fit: y = a*x + b

# Keys, worked steps and the usual mistakes all follow from each answer's expression.
questions:
  - text: Find the two means.
    answers:
      mean_x: mean(x)
      mean_y: mean(y)
  - text: Find the two variances and the covariance.
    answers:
      var_x: {is: var(x), label: Variance of $x$}
      var_y: {is: var(y), label: Variance of $y$}
      cov_xy: {is: "cov(x, y)", label: Covariance}
  - text: Find the correlation coefficient.
    answers:
      r: {is: "corr(x, y)", label: Correlation $r$}
  - text: What share of the variance in sales does the least-squares line explain? Give a decimal.
    answers:
      explained: {is: r^2, label: $R^2$}

# What differs between students, and what must hold for all of them.
vary:
  x: {from: 0, to: 12, order: increasing}
  y: {from: 2, to: 18}
require:
  - denominator(mean(x)) == 1
  - denominator(mean(y)) == 1
  - corr(x, y) > 0.6
friendly: no
