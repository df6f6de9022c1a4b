@param String title
@param String problem = null
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  @template.head(title = title)
</head>
<body class="alone">
  <header><a class="brand" href="/"><img src="/assets/sepia.svg" alt="">Sepia</a></header>
  <main class="card">
    <h1>${title}</h1>
    @if(problem != null)
      <p class="problem" role="alert">${problem}</p>
    @endif
    ${content}
  </main>
</body>
</html>
