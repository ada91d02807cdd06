review.shifted: Cellene i raden din i svarfilen var forskjøvet, så svarene kunne ikke skilles fra hverandre.
