"""Tables, queries and transactions. Nothing above this knows which database it is on."""
