# The shipped table is simulated (data/simulate_cohort.py). `--data FILE` runs the exercise on
# the Framingham study's own file, or on any other with these columns.
title: What predicts blood pressure?
text: |
  The table describes << n >> adults by the measurements of the Framingham heart study. Unless your
  instructor says otherwise, the people in it are simulated. Compare four ways of predicting
  systolic blood pressure, in R or Python.

table:
  file: data/simulated-cohort.csv
  missing: drop

study:
  response: sysbp
  predictors: [sex, age, cigpday, bmi, diabetes, glucose, educ, totchol]
  standardize: true
  train: 80%
  folds: 10
  choose: one-se
  models:
    ols: {method: ols}
    subset: {method: subset}
    lasso: {method: lasso, fraction: {from: 0, to: 1, step: 0.1}}
    pcr: {method: pcr}
    lasso44: {method: lasso, products: true, fraction: {from: 0, to: 1, step: 0.1}}
    pcr44: {method: pcr, products: true}

questions:
  - text: Fit ordinary least squares.
    answers:
      ols_age: {is: ols.coef(age), label: Coefficient of age, decimals: 3}
      ols_error: {is: ols.test_error, label: Test error, decimals: 3}
      ols_se: {is: ols.test_se, label: Standard error of the test error, decimals: 3}
  - text: Choose the best subset.
    answers:
      subset_kept: {is: subset.selected, label: Predictors in the subset}
      subset_bmi: {is: subset.coef(bmi), label: Coefficient of bmi, decimals: 3}
  - text: Tune the lasso.
    answers:
      lasso_fraction: {is: lasso.fraction, label: The fraction $s$}
      lasso_kept: {is: lasso.selected, label: Predictors that the lasso keeps}
      lasso_age: {is: lasso.coef(age), label: The lasso's coefficient of age, decimals: 3}
  - text: Tune principal component regression.
    answers:
      pcr_components: {is: pcr.components, label: Number of components}
      pcr_error: {is: pcr.test_error, label: Test error of PCR, decimals: 3}
  - text: Add every product of two predictors, and tune the lasso and PCR again.
    answers:
      lasso44_error: {is: lasso44.test_error, label: Test error of the lasso with products, decimals: 3}
      pcr44_error: {is: pcr44.test_error, label: Test error of PCR with products, decimals: 3}

vary: {rows: 1000}
