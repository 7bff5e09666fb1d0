"""Which cards the table saw, so that a page for the players gives away no others."""
