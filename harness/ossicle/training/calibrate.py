def calibrate(model, tuning, trained):
    from ossicle.keywords.thresholds import Calibration

    return Calibration.of(model.notes)
