"""The Gag System (개그 시스템): the table's vote on your gag is your dice pool."""
