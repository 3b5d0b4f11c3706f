"""Old definitions that stored weights depend on. Never change one, and write no new use of one."""
