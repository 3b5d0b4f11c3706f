"""Old definitions that stored files depend on. Only the loading of older files reaches them."""
