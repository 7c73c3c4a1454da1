print("no ports here")
