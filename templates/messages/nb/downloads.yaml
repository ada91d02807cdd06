review.cut_by_lms: Rapporten fra læringsplattformen kuttet svarene dine her, så faglæreren sjekker dette svaret i besvarelsen din.
review.split_by_lms: Svarene dine lot seg ikke skille fra hverandre i rapporten fra læringsplattformen, så faglæreren sjekker dette svaret i besvarelsen din.
