"""Looking into a wallet, claiming daily chips and giving chips."""
