def find_fault(crop):
    return ""
