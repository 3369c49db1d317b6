"""One sentence for each term, shown as a tooltip wherever the term is."""

import re

GLOSSARY = {
    "Train": "The rows that the fit was computed from.",
    "Test": "Rows kept away from the fit, to show how it does on data it has not seen.",
    "Rows": "How many rows these figures cover.",
    "R²": "The share of the variation that the fit accounts for: 1 is perfect, 0 is no better than the mean.",
    "R² of ln": "R² on the scale of the logarithm, where the model is fitted. Do not compare it with a plain R².",
    "R² (weighted)": "R² with each row counted by its weight. Do not compare it with a plain R².",
    "R² (uncentred)": (
        "R² measured from zero instead of from the mean. It runs high, so do not compare it with a usual R²."
    ),
    "Typical miss": (
        "The average size of a miss on rows that the fit has not seen: each row left out in turn, "
        "or for a series, the rows that came later."
    ),
    "Typically off by": "The average size of a miss on unseen rows. After a search, it allows for the luck of that.",
    "On shared rows": "The typical miss when each model is fitted to and scored on the rows that all can use.",
    "RMSE": "Root mean squared error, in the units of what is predicted. Large misses weigh more in it than in MAE.",
    "MAE": "Mean absolute error: the average size of a miss. One wild row moves it less than RMSE.",
    "MSE": "Mean squared error: the sum of the squared misses, divided by the number of rows.",
    "RSS": "Residual sum of squares: all the squared misses added up. Least squares makes it as small as can be.",
    "Term": "A part of the equation. A category's terms are differences from its baseline.",
    "Intercept": "The prediction when every predictor is zero, which may lie far outside the data.",
    "Estimate": "The coefficient: the change in the prediction for one more unit of this term, the others held.",
    "Std. error": "How much this estimate would typically vary from one sample of rows to another.",
    "Robust error": "An HC3 standard error, which stays valid when the points fan out.",
    "t": "The estimate divided by its standard error. Beyond about ±2, zero is an unlikely value for it.",
    "p": "The chance of a result at least this strong if there were no relation at all.",
    "low": "The lower end of the range that holds the true value at this level of confidence.",
    "high": "The upper end of the range that holds the true value at this level of confidence.",
    "Standardised effect": "How much this term moves the prediction: its standard deviation, over the response's.",
    "VIF": (
        "Variance inflation factor: how much overlap with the other terms inflates this one's variance. "
        "Over 10 is high."
    ),
    "Adjusted R²": "R² with a penalty for each term, so that a useless predictor does not raise it.",
    "Residual standard error": (
        "The estimated spread of points about the true line. Unlike RMSE, it divides by rows minus coefficients."
    ),
    "F": "The variation explained for each term, over the variation left for each spare row.",
    "p of F": "The chance of a fit at least this good if no predictor were related to the response.",
    "AIC": "A score for comparing models of the same rows and the same response scale. Lower is better.",
    "BIC": "Like AIC, with a heavier penalty for each term. Lower is better.",
    "χ²": "Chi-squared: each miss divided by its uncertainty, squared, and added up.",
    "Reduced χ²": "χ² for each degree of freedom. Near 1, the points miss the fit by about their uncertainties.",
    "p of χ²": "The chance of misses at least this large, if the shape and the uncertainties are both right.",
    "Source": "Where the variation goes. Each line counts what its term adds to all the others.",
    "df": "Degrees of freedom: how many independent pieces of information this line uses.",
    "Sum of squares": "The part of the response's squared variation that belongs to this line.",
    "Mean square": "The sum of squares divided by its degrees of freedom.",
    "Residuals": "What the fit leaves: each observed value minus its fitted value.",
    "Total": "All the variation in the response.",
    "Durbin-Watson": "Near 2 when neighbouring rows miss independently, and near 0 when they miss alike.",
    "Breusch-Pagan p": "Small when the size of the misses changes with the predictors.",
    "Shapiro-Wilk p": "Small when the residuals are not bell-shaped. It is given for up to 5,000 rows.",
    "Leave-one-out": "The RMSE when each row in turn is predicted by a fit to all the others.",
    "10-fold": "The RMSE when each tenth of the rows in turn is predicted by a fit to the rest.",
    "Always the mean": "The leave-one-out RMSE of ignoring the predictors, which any useful fit should beat.",
    "Mean": "The average: the sum of the values, divided by how many there are.",
    "Lowest": "The smallest value in the column.",
    "Highest": "The largest value in the column.",
    "Histogram": "How many values fall in each stretch, from the lowest to the highest.",
    "Missing": "Cells that are empty, say that there is no value, or cannot be read.",
    "Std. dev.": "Standard deviation: the typical distance of a value from the mean.",
    "Categories": "How many different texts the column holds.",
    "set": "Whether the row was fitted (train), held out (test), excluded, filtered, or skipped for lack of a value.",
    "weight": "The share of its say that the robust line left this row: 1 on the line, and 0 far from it.",
    "Robust scale": "The typical distance of a point from the robust line. Wild rows do not inflate it.",
    "Slope": "The change in the prediction for one more unit of the predictor, within this group.",
    "fitted": "What the fit predicts for this row.",
    "residual": "The observed value minus the fitted value.",
    "Textbook": "The usual formula's range, which holds where the misses are independent, even and bell-shaped.",
    "Spread": (
        "The misses fan out or are lopsided, so the range for one case is where rows like this one really fell. "
        "The textbook range is under Statistics."
    ),
    "Backtest": (
        "The model was refitted at earlier moments, and the range covers how it missed this far ahead. "
        "It cannot foresee a change unlike any in the past."
    ),
    "95 in 100": "Of 100 new cases with these inputs, about 95 will fall in this range. More options sets the number.",
    "Their average": "The average of all cases with these inputs lies in this range. One case varies far more.",
    "Response": "The column that is predicted: y.",
    "Predictor": "A column that the prediction is made from: x.",
    "Least squares": "The usual line: the one whose squared misses add up to the least.",
    "Robust line": "A line that follows the bulk of the rows, and gives wild ones little or no say.",
    "Gradient descent": "Walks to the least-squares line in small steps downhill, as machine learning does.",
    "Test rows": "The percentage of rows kept away from the fit, to see how it does on new data.",
    "Seed": "The number that fixes a random draw, such as that of the test rows. The same seed gives the same draw.",
    "Epoch": "One pass of gradient descent over all the fitted rows.",
    "Learning rate": "How far each step of gradient descent goes. Too small crawls, and too large overshoots.",
    "Loss": "What gradient descent makes smaller: a measure of the squared misses.",
    "Test loss": "The same measure on the test rows, which descent never sees.",
    "Gradient": "How fast the loss rises with each coefficient. Descent steps the opposite way.",
    "Cost surface": "The loss for every intercept and slope, as a map. Each ring joins lines that are equally bad.",
    "Batch size": "How many rows each step of descent looks at. With one, it is called stochastic descent.",
    "Converged": "Descent has reached the least-squares fit.",
    "Diverged": "Each step overshot more than the last, because the learning rate was too large.",
    "Within a hair": "The loss is within 0.1% of the least, so the fit is as good as the best for most purposes.",
    "Overfitting": "Following the noise in the fitted rows, so that a curve does well on them and badly on others.",
    "Resampling": "Drawing the rows again with replacement, and refitting, to see how much the line owes to luck.",
    "Error of the slope": "How much the slope would typically vary from one sample of rows to another.",
    "r": "The correlation: 1 or −1 where the points lie on a line, and 0 where a line is no help.",
    "Shape": "The kind of curve: a straight line, a polynomial, or one that is straight in logarithms.",
    "Degree": "The highest power of a predictor: 1 is straight, 2 can bend once and 3 twice.",
    "Groups": "A category that colours the points, and may give each group a line of its own.",
    "Baseline": "The category that the others are compared with.",
    "Cross": "The product of two predictors. It lets the effect of one depend on the other.",
    "Season": "A level for each month, quarter, weekday or hour, on top of the trend.",
    "Half-life": "The age, in periods, at which a row has half the say of the latest one.",
    "Weights": "How much say each row has in the fit.",
    "Confidence level": "How many times in 100 a range should hold.",
    "Verdict": "How far off the fit typically is, and whether to rely on it.",
    "Improve": "A search for an equation that predicts unseen rows better.",
    "Leverage": "How unusual a row's inputs are, and so how hard it can pull the fit.",
    "Beyond the data": "No fitted row has such inputs, so nothing shows that the fit holds there.",
    "Logarithm": "Suits a column that acts by percentages, such as a price or a size. It must be above zero.",
    "Found": "The amount that the fit gives for this standard's readings, on average.",
    "Recovery %": "The amount found, as a percentage of the known amount. 85 to 115 is commonly accepted.",
    "CV %": "Coefficient of variation: the standard deviation of the readings' amounts, as a percentage of their mean.",
    "Dilution": "How many times the sample was diluted before it was read. The answer is multiplied by it.",
    "n": "How many readings there are. More of them narrow an unknown's range.",
    "Mean reading": "The mean of the replicate readings. For an unknown under a logarithm, the geometric mean.",
    "Detection limit (LOD)": "The least amount that can be told from none.",
    "Quantitation limit (LOQ)": "The least amount that can be measured with a scatter of about 10%.",
    "Lack of fit": "How far the standards' means lie from the fit. It is large when the shape is wrong.",
    "Pure error": "How far replicate readings lie from their own mean, which no shape could explain.",
    "One case": "A single new case will fall in this range, at this level of confidence.",
    "Average": "The average of all cases with these inputs lies in this range, at this level of confidence.",
}


def explain(label: str) -> str:
    for start in ("R² of ln", "Mean"):  # a column's name follows
        if label.startswith(start) and label not in GLOSSARY:
            return GLOSSARY[start]
    return GLOSSARY.get(re.sub(r"^[\d.]+% |(?<=\()weighted, ", "", label), "")
