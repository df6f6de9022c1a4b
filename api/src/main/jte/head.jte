@param String title
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Sepia</title>
<link rel="icon" href="/assets/sepia.svg">
<link rel="stylesheet" href="/assets/sepia.css">
<link rel="stylesheet" href="/assets/components.css">
