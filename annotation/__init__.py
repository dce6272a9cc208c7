"""What people decide: the queue, votes, review and agreement."""
