"""Different homework for every student, and its marking. The two halves meet only in the stored key (key.py).

Setting: roster -> themes, tables -> questions -> pages, notebook. setting.py joins them.
Marking: submissions -> arithmetic, rules (reading an answer) -> judging, tree_judging -> pages. marking.py joins them.
"""
