title: Delivery time from two predictors
text: |
  A van made << n >> rounds. Fit $y = b_0 + b_1 u + b_2 v$ by least squares, to tell the time that
  goes to driving from the time that goes to stops.

given:
  distance: 7
  stops: 4

table:
  u: {label: Distance in km, values: [2, 2, 4, 6, 6]}
  v: {label: Stops, values: [1, 3, 3, 3, 5]}
  y: {label: Minutes, values: [17, 24, 33, 36, 45]}

fit: y = b0 + b1*u + b2*v

questions:
  - text: Find the right-hand sides of the three normal equations.
    answers:
      sum_y: sum(y)
      sum_uy: sum(u*y)
      sum_vy: sum(v*y)
  - text: Solve the normal equations.
    answers:
      b0: {is: b0, label: Intercept $b_0$}
      b1: {is: b1, label: Minutes for each km $b_1$}
      b2: {is: b2, label: Minutes for each stop $b_2$}
  - text: Predict the time for a round of << distance >> km with << stops >> stops.
    answers:
      time: {is: "predict(u=distance, v=stops)", label: Time, unit: [min, minutes]}

vary:
  distance: [3, 5, 7]
  stops: [2, 4]
  y: {is: 7 + 3*u + 4*v, noise: 2.5}
require:
  - b0 > 0 and b1 > 0 and b2 > 0
friendly: [1, 2, 4]
