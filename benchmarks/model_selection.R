# Median CPU seconds of each method with cross-validation. Run by model_selection.py.
suppressMessages(library(pls))  # MSEP looks its helpers up on the search path
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1])
repeats <- as.integer(arguments[2])
table <- table[table$train == 1, ]
raw <- as.matrix(table[setdiff(names(table), c("sysbp", "train", "fold"))])
y <- as.vector(scale(table$sysbp))
fold <- table$fold
pairs <- which(upper.tri(diag(ncol(raw)), diag = TRUE), arr.ind = TRUE)
wide <- cbind(raw, raw[, pairs[, 1]] * raw[, pairs[, 2]])
colnames(wide) <- make.unique(colnames(wide))

subset <- function(x) {
  errors <- sapply(sort(unique(fold)), function(k) {
    fit <- leaps::regsubsets(x[fold != k, ], y[fold != k], nvmax = ncol(x))
    held_out <- cbind("(Intercept)" = 1, x[fold == k, ])
    sapply(coef(fit, seq_len(ncol(x))), function(b) {
      mean((y[fold == k] - held_out[, names(b)] %*% b)^2)
    })
  })
  coef(leaps::regsubsets(x, y, nvmax = ncol(x)), which.min(rowMeans(errors)))
}
lasso <- function(x) {
  lambda <- c(5000, 2000, 1000, 500, 200, 100, 50, 20, 10, 5) / (2 * nrow(x))
  coef(glmnet::cv.glmnet(x, y, foldid = fold, lambda = lambda))
}
pcr <- function(x) {
  pls::MSEP(pls::pcr(y ~ x, ncomp = min(ncol(x), 42), scale = TRUE, validation = "CV",
                     segments = split(seq_along(fold), fold)))
}

measure <- function(name, run) {
  run()
  cat(name, median(replicate(repeats, sum(system.time(run())[1:2]))), "\n")
}
measure("subset", function() subset(raw))
measure("lasso", function() lasso(raw))
measure("pcr", function() pcr(raw))
measure("lasso44", function() lasso(wide))
measure("pcr44", function() pcr(wide))
