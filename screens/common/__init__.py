"""What the areas share: the app as they see it, base screens, dialogs and forms."""
