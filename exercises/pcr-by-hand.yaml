title: Principal component regression by hand
text: |
  The two predictors have mean 0, and are correlated. Replace them by their first principal
  component.

given:
  # The points lie p steps either way along (c, s), and q steps either way across it.
  c: 2
  s: 1
  p: 3
  q: 1

table:
  # These two patterns keep the means at 0 and the eigenvalues whole.
  odd: {values: [1, 0, -1, 0], show: no}
  even: {values: [0, 1, 0, -1], show: no}
  u: p*c*odd - q*s*even
  v: p*s*odd + q*c*even
  y: [5, 2, -3, 0]

study:
  response: y
  predictors: [u, v]
  models:
    pcr: {method: pcr, components: 1}

questions:
  - text: Find both eigenvalues of $X^T X$.
    answers:
      first: pcr.eigenvalue(1)
      second: pcr.eigenvalue(2)
  - text: Find the first component's loading, and the share of the variance that it holds.
    answers:
      loading: pcr.loading(1)
      share: {is: first / (first + second), label: Share of the variance}
  - text: Regress $y$ on that component. What coefficient does $u$ get?
    answers:
      pcr_u: pcr.coef(u)

vary:
  c: [1, 2, 3]
  s: [-3, -2, -1, 1, 2, 3]
  p: [2, 3, 4]
  q: [1, 2]
  y: {from: -8, to: 8}
require:
  - p > q
  - first <= 100  # small enough to find by hand
  - denominator(mean(y)) == 1
friendly: no
