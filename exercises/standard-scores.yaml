title: Standard scores in three events
text: |
  You took part in three events at a club's games night; in each, a higher score is better. The
  events are scored on different scales, so compare your results by their standard scores.

table:
  event: {label: Event, values: [Bowling, Darts, Quiz]}
  x: {label: Your score, values: [88, 54, 71]}
  mu: {label: Club mean, values: [76, 60, 64]}
  sigma: {label: Standard deviation, values: [10, 8, 4]}
  z: {is: (x - mu) / sigma, show: no}

questions:
  - text: Find your standard score $z$ in each event.
    answers:
      score:
        is: z
        label: Standard score
        mistakes:
          by_variance:
            is: (x - mu) / sigma^2
            say: You divided by the variance. Divide by the standard deviation.
          unscaled:
            is: x - mu
            say: That is your distance from the mean. Divide it by the standard deviation.
  - text: In which event did you do best, compared with the rest of the club?
    answers:
      strongest:
        label: Best event
        choose:
          Bowling: z[1] == max(z)
          Darts: z[2] == max(z)
          Quiz: z[3] == max(z)

vary:
  mu: {from: 50, to: 78}
  sigma: [4, 5, 8, 10]
  x: {is: mu + 2, noise: 8}
require:
  - abs(z) <= 3
  - z != 0
