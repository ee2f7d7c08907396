_appels_en_cours = 0


def _espionner(nom, fonction):
    """The same function, which reports the calls that come from outside the model."""

    def espion(*arguments, **options):
        global _appels_en_cours
        if _appels_en_cours or options:
            return fonction(*arguments, **options)
        _retenir((nom, arguments))
        _appels_en_cours += 1
        try:
            resultat = fonction(*arguments)
        finally:
            _appels_en_cours -= 1
        _retenir([resultat])
        return resultat

    return espion
