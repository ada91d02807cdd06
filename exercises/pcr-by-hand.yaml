title: Principal component regression by hand
text: |
  The two predictors have mean 0 and the same spread, and they rise together. Replace them by
  their first principal component.

given:
  p: 4
  q: 1

table:
  # These two patterns keep the text true for every p and q.
  odd: {values: [1, 0, -1, 0], show: no}
  even: {values: [0, 1, 0, -1], show: no}
  u: p*odd + q*even
  v: q*odd + p*even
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
  p: {from: 1, to: 7}
  q: {from: 1, to: 7}
  y: {from: -8, to: 8}
require:
  - p != q
  - denominator(mean(y)) == 1
friendly: no
