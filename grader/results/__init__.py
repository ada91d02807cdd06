"""A class's submissions, marks, rulings and statistics, and the folder that keeps them."""
