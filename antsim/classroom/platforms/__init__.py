"""Learning platforms' downloads and gradebooks. See docs/instructors/platforms.md.

submissions.py  who handed in what; archives.py reads the files
layouts.py      how each platform names the files in its download
gradebook.py    fills in an instructor's export, through csv_file.py
exports.py      where each platform's export has its students and its grades
"""
