title: Where the normal equations come from
text: |
  The line $y = ax + b$ misses the point $(x, y)$ by $y - (ax + b)$. Least squares chooses
  $a$ and $b$ so that the sum $E(a, b)$ of the squared misses is as small as it can be.

table:
  x: [1, 2, 4, 5]
  y: [2, 5, 4, 9]

fit: y = a*x + b

questions:
  - text: Write $E$ as a formula in $a$ and $b$.
    answers:
      loss: loss
  - text: Find its partial derivatives.
    answers:
      by_a: derivative(loss, a)
      by_b: derivative(loss, b)
  - text: Set each derivative to 0, and write the two normal equations.
    answers:
      equation_a: normal_equation(a)
      equation_b: normal_equation(b)
  - text: Solve them.
    answers:
      a: a
      b: b

vary:
  x: {from: 0, to: 8, order: increasing}
  y: {from: 0, to: 12}
require:
  - r2 >= 0.4
