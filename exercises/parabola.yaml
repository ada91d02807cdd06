title: The best oven setting, by a parabola
text: |
  A bakery tried << n >> oven settings, counted in steps from its usual one, and had each batch
  scored by a tasting panel. Fit the parabola $y = b_0 + b_1 x + b_2 x^2$ by least squares.

table:
  x: {label: Setting, values: [-1, 0, 1, 2, 3]}
  y: {label: Score, values: [5, 14, 17, 18, 11]}

fit: y = b0 + b1*x + b2*x^2

questions:
  - text: Find the right-hand sides of the three normal equations.
    answers:
      sum_y: sum(y)
      sum_xy: sum(x*y)
      sum_xxy: sum(x^2*y)
  - text: Solve the normal equations.
    answers:
      b0: b0
      b1: b1
      b2: b2
  - text: At which setting is the parabola highest? It need not be a whole number.
    answers:
      peak:
        is: -b1 / (2*b2)
        label: Best setting
        mistakes:
          two_left_out:
            is: -b1 / b2
            say: The derivative of $b_2 x^2$ is $2 b_2 x$. You left out the 2.

vary:
  y: {is: 14 + 5*x - 2*x^2, noise: 3}
require:
  - min(y) > 0
  - b2 <= -1
  - peak > 0 and peak < 2.5
friendly: [1, 2, 5, 10]
