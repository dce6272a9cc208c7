"""What analysts read: the dashboard, lists of articles and the article page."""
