title: Reading a scatter plot
text: |
  Each point is one of << n >> runners: how often they train in a week, and their time in a race.

  << scatter(x, y) >>

given:
  gain: 2

table:
  x: {label: Sessions a week, values: [1, 2, 3, 4, 5, 6, 7], show: no}
  y: {label: Minutes, values: [33, 29, 31, 26, 22, 24, 19], show: no}

questions:
  - text: Judge from the plot, without calculating.
    answers:
      direction:
        label: The correlation is
        choose:
          clearly negative: corr(x, y) < -0.5
          weak or absent: abs(corr(x, y)) <= 0.5
          clearly positive: corr(x, y) > 0.5
  - text: Which statements are true?
    answers:
      statements:
        label: True statements
        choose_all:
          The runner who trains most is the fastest: y[n] == min(y)
          The runner who trains least is the slowest: y[1] == max(y)
          Someone is slower than a runner who trains less: y[2] > y[1] or y[3] > y[2] or y[4] > y[3] or y[5] > y[4] or y[6] > y[5] or y[7] > y[6]
          The plot proves that training changes the time: 0
  - text: Read off the fastest and the slowest time, and the median. All are whole minutes.
    answers:
      fastest: {is: min(y), label: Fastest, unit: [min, minutes]}
      slowest: {is: max(y), label: Slowest, unit: [min, minutes]}
      middle: {is: median(y), label: Median, unit: [min, minutes]}

vary:
  gain: [0, 2]
  y: {is: 27 - gain*(x - 4), noise: 2.5}
require:
  # Only plots that the eye can judge, and in which some statement is true.
  - corr(x, y) < -0.8 or abs(corr(x, y)) < 0.2
  - y[2] > y[1] + 1 or y[3] > y[2] + 1 or y[4] > y[3] + 1 or y[5] > y[4] + 1 or y[6] > y[5] + 1
  - sum(y == min(y)) == 1 and sum(y == max(y)) == 1
