"""One folder to a learning management system: its export, its responses, its gradebook."""
