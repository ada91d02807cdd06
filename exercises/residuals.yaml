title: Residuals of a seedling's growth
text: |
  A seedling's height was measured on << n >> days after it came up. Fit the line $y = ax + b$
  by least squares, and see how far each measurement lies from it.

table:
  x: {label: Day, values: [1, 3, 5, 7]}
  y: {label: Height in mm, values: [8, 15, 17, 28]}

fit: y = a*x + b

questions:
  - text: Find the slope and the intercept.
    answers:
      a: {is: a, label: Slope $a$}
      b: {is: b, label: Intercept $b$}
  - text: Find each row's residual, the measured height minus the fitted one.
    answers:
      e: {is: residual, label: Residual, unit: mm}
  - text: Find the residual sum of squares, and the coefficient of determination.
    answers:
      squares: {is: rss, label: Residual sum of squares}
      explained: {is: r2, label: $R^2$}

vary:
  x: {from: 1, to: 12, order: increasing}
  y: {from: 4, to: 36, order: increasing}
require:
  - r2 >= 0.7
  - b > 0
friendly: [1, 2, 4, 5, 10]
