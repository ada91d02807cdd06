review.cut_by_lms: The course platform's report cut your answers short here, so your instructor will check this one in your attempt.
review.split_by_lms: The course platform's report ran your answers together, so your instructor will check this one in your attempt.
