Networks = dict
