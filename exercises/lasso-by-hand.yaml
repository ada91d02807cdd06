title: The lasso by hand
text: |
  Both predictors have mean 0. See what the lasso does to their coefficients as its penalty grows.

given:
  light: 4
  heavy: 16

table:
  u: [2, 1, -2, -1]
  v: [1, 2, -1, -2]
  y: [7, 4, -2, -1]

study:
  response: y
  predictors: [u, v]
  models:
    ols: {method: ols}
    lasso: {method: lasso, lambda: light}

questions:
  - text: Find the least-squares coefficients.
    answers:
      ols_u: ols.coef(u)
      ols_v: ols.coef(v)
  - text: At $\lambda = << light >>$ the lasso keeps both predictors. Find their coefficients.
    answers:
      lasso_u: lasso.coef(u)
      lasso_v: lasso.coef(v)
  - text: At $\lambda = << heavy >>$ it keeps only one. Which, and with what coefficient?
    answers:
      kept: {is: lasso.at(heavy).selected, label: Predictor kept}
      kept_size: {is: lasso.at(heavy).coef(u) + lasso.at(heavy).coef(v), label: Its coefficient}

vary:
  light: {from: 2, to: 8, step: 2}
  heavy: {from: 12, to: 32, step: 2}
  y: {from: -6, to: 9}
require:
  - lasso.size == 2
  - lasso.at(heavy).size == 1
  - denominator(mean(y)) == 1
friendly: no
