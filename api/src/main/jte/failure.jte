@param String problem
@template.layout(title = "That did not work", problem = problem, content = @`
  <p><a href="/">Go to the start page</a></p>
`)
