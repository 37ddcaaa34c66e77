version: 1
default: none
