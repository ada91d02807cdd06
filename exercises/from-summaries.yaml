title: A line from summary figures
text: |
  A survey of << n >> households gives only these figures. Daily hours of heating, $x$, have mean
  << mean(x) >> and standard deviation << sample_sd(x) >>. Daily electricity use in kWh, $y$, has mean
  << mean(y) >> and standard deviation << sample_sd(y) >>. Their correlation is << corr(x, y) >>.

given:
  n: 60
  mean(x): 9
  sample_sd(x): 2.5
  mean(y): 38
  sample_sd(y): 8
  corr(x, y): 0.75
  hours: 13
  used: 44

fit: y = a*x + b

questions:
  - text: Find the least-squares line $y = ax + b$.
    answers:
      a: {is: a, label: Slope $a$}
      b: {is: b, label: Intercept $b$}
  - text: What share of the variance in electricity use does the line explain? Give a decimal.
    answers:
      explained: {is: r2, label: $R^2$}
  - text: |
      One household heats for << hours >> hours and uses << used >> kWh. What does the line predict
      for it, and what is its residual?
    answers:
      predicted: {is: predict(hours), label: Prediction, unit: kWh}
      miss: {is: used - predicted, label: Residual, unit: kWh}

vary:
  mean(x): {from: 7, to: 10}
  sample_sd(x): [2, 2.5, 3]
  mean(y): {from: 32, to: 44}
  sample_sd(y): {from: 6, to: 10}
  corr(x, y): {from: 0.55, to: 0.9, step: 0.05}
  hours: {from: 11, to: 14}
  used: {from: 38, to: 56}
require:
  - b > 0
  - miss != 0
