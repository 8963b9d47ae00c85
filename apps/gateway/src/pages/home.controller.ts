import { Get } from '@nestjs/common';
import home from './home.eta';
import { PageController, SignedIn } from './page.decorators.js';
import { View } from './view.js';

@PageController()
@SignedIn()
export class HomeController {
  @Get()
  home(): View {
    return new View(home, { title: 'Home' });
  }
}
