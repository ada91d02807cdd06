review.shifted: The cells of your row in the answer file did not line up, so your answers could not be told apart.
