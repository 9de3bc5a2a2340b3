"""Two more games for cardrules."""
