@param String title
@param String problem = null
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Sepia</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/assets/sepia.css">
</head>
<body>
  <header><a href="/">Sepia</a></header>
  <main>
    <h1>${title}</h1>
    @if(problem != null)
      <p class="problem" role="alert">${problem}</p>
    @endif
    ${content}
  </main>
</body>
</html>
