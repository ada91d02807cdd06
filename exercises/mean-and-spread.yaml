title: Waiting for the bus
text: |
  You timed your wait for the bus on << n >> mornings. Here the variance divides by $n$.

table:
  x: {label: Minutes waited, values: [4, 13, 7, 10, 3, 11]}

questions:
  - text: Find the mean.
    answers:
      mean: {is: mean(x), label: Mean, unit: [min, minutes]}
  - text: Find the variance and the standard deviation.
    answers:
      variance: {is: var(x), label: Variance, unit: [min², minutes²]}
      deviation: {is: sd(x), label: Standard deviation, unit: [min, minutes]}

vary:
  x: {from: 1, to: 20}
friendly: [1, 2, 3]
