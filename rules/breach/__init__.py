"""Through the Breach: cards in place of dice, and a hidden hand to cheat fate with."""
