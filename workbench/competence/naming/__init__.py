"""What questions call foods and equipment: as the annotation does, in dense paraphrase, or as a cook would."""
