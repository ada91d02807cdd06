title: A spring, and a line through the origin
text: |
  You hung << n >> loads on a spring and measured how far it stretched. With no load there is no
  stretch, so fit the line $y = ax$, which has no intercept, by least squares.

given:
  load: 12

table:
  x: {label: Load in N, values: [1, 3, 4, 5, 7]}
  y: {label: Stretch in mm, values: [5, 11, 15, 21, 31]}

fit: y = a*x

questions:
  - text: Find these sums.
    answers:
      sum_xx: sum(x^2)
      sum_xy: sum(x*y)
  - text: Find the slope.
    answers:
      a: {is: a, label: Slope $a$, unit: mm/N}
  - text: How far does the line say that a load of << load >> N stretches the spring?
    answers:
      stretch: {is: predict(load), label: Stretch, unit: mm}

vary:
  load: {from: 11, to: 15}
  x: {from: 1, to: 10, order: increasing}
  y: {is: 4.2*x, noise: 2}
require:
  - min(y) > 0
friendly: [1, 2, 4, 5, 10, 20]
