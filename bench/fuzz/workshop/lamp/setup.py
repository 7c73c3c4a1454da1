from setuptools import setup

setup(name="lamp", py_modules=["lamp"], entry_points={"console_scripts": ["lamp=lamp:main"]})
