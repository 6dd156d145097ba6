"""Which play wins most often, when each is played out against random racks."""
