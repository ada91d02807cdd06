title: Leave-one-out error of a line
text: |
  A line's error on the points that it was fitted to flatters it. Measure it fairly: leave out
  one point, fit the line to the other three, and predict the point that was left out.

table:
  x: [1, 2, 3, 4]
  y: [2, 7, 3, 9]

study:
  response: y
  predictors: [x]
  folds: leave-one-out
  models:
    line: {method: ols}

questions:
  - text: Predict each point from the other three.
    answers:
      held_out: {is: line.held_out, label: Prediction}
  - text: Find the leave-one-out error, and the mean squared error of the line through all four.
    answers:
      cv: {is: line.cv_error, label: Leave-one-out error}
      training: {is: line.train_error, label: Training error}

vary:
  y: {from: 0, to: 12}
require:
  - line.coef(x) > 0
friendly: no
