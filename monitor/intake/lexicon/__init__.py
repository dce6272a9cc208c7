"""Where admins edit groups, watch words and patterns, and see first what would change."""
