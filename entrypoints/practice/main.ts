import { showShop } from '../../components/welcome/shop';
import { servePicker } from '../../lib/runtime/content/picker/serve-picker';

showShop();
servePicker();
